export * from "@threadline/elements";
