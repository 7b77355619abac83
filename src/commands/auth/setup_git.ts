import { fixWith, unsupportedVerb } from "../../core/mod.ts";

export default unsupportedVerb(
  "auth setup-git",
  "tea-axi writes no config, and tea is Git's credential helper",
  fixWith("tea", ["logins", "helper", "setup"]),
);
