/** Made by scripts/built-in-files.ts. */
declare module "virtual:built-in-files" {
  const base64: string;
  export default base64;
}
