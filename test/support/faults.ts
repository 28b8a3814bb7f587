/** The first diagnostic of work that must throw. */
export function faultOf(work) {
  try {
    work();
  } catch (caught) {
    return caught.diagnostics[0];
  }
  throw new Error('nothing failed');
}
