// The patterns start at the top of the repository, where `npm run lint` goes.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  {
    files: ["**/*.ts", "**/*.tsx"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    // A test hands some of its functions to the page.
    files: ["tests/web/**", "tests/browsers/**", "tests/bench/**"],
    languageOptions: { globals: globals.browser },
  },
  {
    // The grader puts these scripts in its reports.
    files: ["sim/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    // The engine also runs in a browser.
    files: ["ide/engine/*.ts"],
    ignores: ["ide/engine/node_*.ts"],
    rules: {
      "no-restricted-imports": ["error", { patterns: ["node:*", "./node_*"] }],
      "no-restricted-globals": ["error", "Buffer", "process", "require", "setImmediate"],
    },
  },
);
