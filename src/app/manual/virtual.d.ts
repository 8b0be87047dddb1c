/** Made by scripts/manual.ts. */
declare module "virtual:manual" {
  const pages: import("./page.ts").ManualPage[];
  export default pages;
}
