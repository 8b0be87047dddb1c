/** The dates, ids and other short words that the page shows on two lines. */
export function brokenWords(page) {
  return page.evaluate(() => {
    const broken = new Set();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
      const node = texts.currentNode;
      // Our own prose may break at its hyphens. Evidence is always inside a <bdi>.
      const words = node.parentElement.closest("bdi") ? /\S+/g : /[^\s-]*\d\S*|[^\s-]+/g;
      for (const { 0: word, index } of node.data.matchAll(words)) {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        const tops = [...range.getClientRects()].filter(({ width }) => width > 0).map(({ top }) => top);
        if (word.length <= 30 && Math.max(...tops) - Math.min(...tops) > 4) broken.add(word);
      }
    }
    return [...broken];
  });
}
