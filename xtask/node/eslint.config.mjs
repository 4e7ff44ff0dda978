import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(js.configs.recommended, typescript.configs.recommended, {
  // PCL's `dynamic` is `any`.
  files: ["src/helpers.ts"],
  rules: { "@typescript-eslint/no-explicit-any": "off" },
});
