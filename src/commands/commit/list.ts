import { commitListVerb } from "../../domain/commits/list_verb.ts";

export default commitListVerb;
