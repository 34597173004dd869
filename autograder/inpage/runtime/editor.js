// The editor of a task. pack.mjs bundles it with the parts of CodeMirror that it uses.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const AN_HOUR = 3_600_000;

// Tab passes through an editor that was reached by keyboard, until another key is pressed in it.
const noKeyboardTrap = EditorView.domEventHandlers({
  focus: (_event, view) => view.setTabFocusMode(AN_HOUR),
  click: (_event, view) => view.setTabFocusMode(false),
});

/**
 * @param {Element} parent
 * @param {{code: string, attributes: Record<string, string>, onChange(): void, onRun(): void}} options
 */
export function createEditor(parent, { code, attributes, onChange, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      python(),
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(classHighlighter),
      closeBrackets(),
      history(),
      lineNumbers(),
      noKeyboardTrap,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ tabindex: "0", ...attributes }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
      keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
    ],
  });
  return {
    get code() {
      return view.state.doc.toString();
    },
    set code(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
  };
}
