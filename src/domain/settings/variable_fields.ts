import { aka, CUT, field, type Fields, prose } from "../../core/mod.ts";
import type { Variable } from "../../gitea/variable.ts";

export const variableFields = {
  name: field((variable) => variable.name),
  value: aka(prose((variable) => variable.data, CUT.body), "data"),
  description: field((variable) => variable.description || null),
} satisfies Fields<Variable>;
