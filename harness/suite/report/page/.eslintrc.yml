root: true
extends: eslint:recommended
env: { browser: true, es6: true }
parserOptions: { ecmaVersion: 2019, sourceType: module }
globals: { DecompressionStream: readonly }
rules:
  eqeqeq: error
  indent: [error, 2]
  max-len: [error, 100]
  no-shadow: error
  no-var: error
  prefer-const: error
  quotes: [error, single]
  semi: error
  # Text from a user or a game must never be read as markup or code.
  no-eval: error
  no-restricted-properties:
    [error, { property: innerHTML }, { property: outerHTML }, { property: insertAdjacentHTML }]
