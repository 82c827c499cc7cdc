export * from "@threadline/server";
