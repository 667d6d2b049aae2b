/** A folder of src/explorer, built for the browser by scripts/explorer-plugin.mjs. */
declare module 'explorer:*' {
  export const script: string;
  export const style: string;
}

declare module '*.css';
