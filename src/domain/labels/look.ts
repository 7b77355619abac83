import { fold, invalid, quoted, setting, single, text } from "../../core/mod.ts";
import { scopeOfLabel } from "../../gitea/items/label.ts";

/** The plainest colour names, with their values in CSS. */
const COLORS = new Map(Object.entries({
  red: "ff0000",
  orange: "ffa500",
  yellow: "ffff00",
  green: "008000",
  teal: "008080",
  blue: "0000ff",
  purple: "800080",
  pink: "ffc0cb",
  brown: "a52a2a",
  grey: "808080",
  gray: "808080",
  black: "000000",
  white: "ffffff",
}));

/** `--color`, as six lower-case digits. */
const colorFlag = single("Hex colour, or a name such as red", { type: "string" }, {
  short: "c",
  aliases: ["colour"],
  label: "hex",
}, (value, { name }) => {
  const digits = COLORS.get(fold(value)) ?? /^#?((?:[\da-f]{3}){1,2})$/.exec(fold(value))?.[1];
  if (!digits) throw invalid(`${name} must be a hex colour such as d73a4a, not ${quoted(value)}`);
  return digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
});

export const lookFlags = {
  color: colorFlag,
  description: { ...text("Description", { short: "d" }), mayBeEmpty: true },
  exclusive: setting("One of its scope/ per issue"),
};

export function checkExclusive(name: string, exclusive: boolean | undefined): void {
  if (!exclusive || scopeOfLabel({ name, exclusive })) return;
  throw invalid(
    `--exclusive needs a name with a scope, such as priority/high, not ${quoted(name)}`,
  );
}
