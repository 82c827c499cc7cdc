export * from "@threadline/client";
