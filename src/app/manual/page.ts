/** A page of docs/, as HTML made at build time. A link within the manual reads "#/file/heading". */
export interface ManualPage {
  file: string;
  titleLink: string;
  sectionLinks: string;
  html: string;
}
