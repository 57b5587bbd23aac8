import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".*/", "dist/", "testpages/", "**/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["cdp_replay/page/js/**/*.js"],
    languageOptions: { sourceType: "script", globals: { cdpReplay: "writable", cdpReplaySend: "readonly" } },
  },
  { files: ["cdp_replay/evidence/viewer/*.js"], languageOptions: { sourceType: "script", globals: { viewer: "writable" } } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
