export type ActionClass = "read" | "local_mutation" | "remote_mutation" | "destructive";
