// Between a text box and edits. An edit is `{ at, remove, insert }`; a delta is Yjs's list of steps.

const isSecondHalf = (text, index) => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

/** The one stretch that differs. The caret tells which "l" of "hello" is the new one. */
export function difference(old, now, caret = now.length) {
  const shortest = Math.min(old.length, now.length);
  const endsAlike = (count) => old[old.length - 1 - count] === now[now.length - 1 - count];
  let start = 0;
  let end = 0;
  while (end < Math.min(shortest, now.length - caret) && endsAlike(end)) end++;
  while (start < shortest - end && old[start] === now[start]) start++;
  while (end < shortest - start && endsAlike(end)) end++;
  // Two emoji can share a half, and half of one cannot be sent.
  if (start && (isSecondHalf(old, start) || isSecondHalf(now, start))) start--;
  if (end && isSecondHalf(old, old.length - end)) end--;
  return { at: start, remove: old.length - end - start, insert: now.slice(start, now.length - end) };
}

/** A delta as edits, each counted in the text that the ones before it leave. */
export function editsOf(delta) {
  const edits = [];
  let at = 0;
  for (const step of delta) {
    if (!step.retain) edits.push({ at, remove: step.delete ?? 0, insert: step.insert ?? "" });
    at += step.retain ?? step.insert?.length ?? 0;
  }
  return edits;
}

function moved(position, { at, remove, insert }, staysBefore) {
  if (position < at || (position === at && staysBefore)) return position;
  return Math.max(position - remove, at) + insert.length;
}

/**
 * Show other people's edits, leaving the selection on the words that it was on.
 * When something arrives right at the caret, someone who is in mid-sentence stays before it.
 * Anyone else moves past it, or their next key would land inside the other's sentence.
 */
export function show(field, edits, midSentence) {
  if (!edits.length) return;
  const { scrollTop, selectionDirection } = field;
  let { selectionStart: start, selectionEnd: end } = field;
  for (const edit of edits) {
    const isCaret = start === end;
    start = moved(start, edit, isCaret && midSentence);
    end = isCaret ? start : Math.max(start, moved(end, edit, true));
    field.setRangeText(edit.insert, edit.at, edit.at + edit.remove);
  }
  field.setSelectionRange(start, end, selectionDirection);
  field.scrollTop = scrollTop;
}
