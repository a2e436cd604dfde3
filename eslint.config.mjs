import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build*/", "release/"] },
  js.configs.recommended,
  typescript.configs.recommended,
);
