/** What the viewer's scripts share. */
declare var viewer: {
  trace: any;
  h(name: string, ...children: any[]): HTMLElement;
  pictureOf?(capture: any, preferScreenshot: boolean): HTMLElement;
};
declare var showSnapshot: (frame: HTMLIFrameElement, shown: any) => void;
