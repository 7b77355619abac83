export interface Variable {
  name: string;
  data: string;
  description: string;
}
