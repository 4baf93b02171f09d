// Bundled in place of MutationObserver, for PyScript alone. PyScript watches the page and runs any Python
// that appears in it, which would get round the Content-Security-Policy and slow every redraw.
export class MutationObserver {
  observe() {}
}
