/** Gitea never gives a value back. */
export interface Secret {
  name: string;
  description: string;
  created_at: string;
}
