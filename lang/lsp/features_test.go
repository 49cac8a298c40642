package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"scn/lang/diag"
)

// caret marks the cursor in a test's text.
const caret = "‸"

func testdata(t testing.TB, name string) (path, text string) {
	t.Helper()
	path, _ = filepath.Abs(filepath.Join("testdata", name))
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(data)
}

// shop returns testdata/shop.hcl with some text typed in place of one of its comments.
func shop(t testing.TB, comment, typed string) (path, text string) {
	t.Helper()
	path, text = testdata(t, "shop.hcl")
	return path, strings.Replace(text, "# "+comment+"\n", typed+"\n", 1)
}

// edit opens a text, and returns the position of its caret.
func edit(path, text string) (*workspace, protocol.TextDocumentPositionParams) {
	w := newWorkspace(Options{CheckConfig: func(string, string) []diag.Diagnostic { return nil }})
	before, after, _ := strings.Cut(text, caret)
	w.put(uri.File(path), 1, before+after)
	lines := strings.Split(before, "\n")
	return w, protocol.TextDocumentPositionParams{
		TextDocument: protocol.TextDocumentIdentifier{URI: uri.File(path)},
		Position:     protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(lines[len(lines)-1]))))},
	}
}

func asSavedOnWindows(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }

func TestCompletion(t *testing.T) {
	// want lists what must be offered, and after a ! what must not. Empty means nothing at all.
	for _, c := range []struct{ in, typed, want string }{
		{"TOP", `sc‸`, "scenario import !param"},
		{"TOP", "scenario \"new\" {\n  ‸", "user tool"},
		{"TOP", "check \"spare\" {\n  assert = \"tools.‸", "get_order !refund"},
		{"TOP", "tool \"spare\" {\n  param \"p\" {}\n  mock {\n    when = \"args.‸", "p !amount"},
		{"TOP", `# tools.‸`, ""},
		{"SCENARIO", `‸`, "system followup !user !answer !scenario"},
		{"SCENARIO", `skip = ["‸`, "call_ids approved !own"},
		{"SCENARIO", `skip = ["call_ids", "‸"]`, "finished"},
		{"SCENARIO", `demo = "‸`, "reference"},
		{"SCENARIO", `on_limit = "‸"`, "stop ask"},
		{"SCENARIO", `tool_choice = "‸`, "auto required refund"},
		{"SCENARIO", `allow_refusal = ‸`, "true"},
		{"SCENARIO", `system = "Hello ‸`, ""},
		{"SCENARIO", `system = up‸`, "upper file var local each !args !calls"},
		{"SCENARIO", `system = "In ${var.‸`, "region"},
		{"SCENARIO", "system = <<-EOT\n    ${each.value.‸\n  EOT", "amount"},
		{"SCENARIO", `system = upper(local.limits.tags[0].‸`, "name"},
		{"SCENARIO", `followup { approves = ["‸`, "refund"},
		{"SCENARIO", `stop_when = "state.‸`, "balance refunded"},
		{"TOP", "scenario \"new\" {\n  tools = [‸", "tool.get_order"},
		{"TOP", "scenario \"new\" {\n  for_each = nonsense\n  checks = [check.‸]\n}", "polite"},
		{"TOOL", `inject "‸`, "timeout prompt_injection"},
		{"TOOL", `param "x" { type = ‸ }`, "string integer list any !T"},
		{"MOCK", `when = "‸`, "args call state size !calls"},
		{"MOCK", `when = "args.‸`, "amount reason-code !order_id"},
		{"MOCK", `error = { n = args.‸`, "amount"},
		{"MOCK", `error = ‸`, "args state"},
		{"ANSWER", `field "s" { grounded = "‸`, "get_order"},
		{"ANSWER", `field "s" { grounded = "get_order.items[].‸" }`, "price"},
		{"CHECK", `assert = "‸"`, "calls answer grounded has math.abs cel.bind !args !all !mentions"},
		{"CHECK", `assert = "tools.‸`, "get_order refund"},
		{"CHECK", `assert = "text != '🌧' && !tools.get_order[0].args.‸`, "order_id lines !amount"},
		{"CHECK", `assert = "tools.get_order[0].?args.‸`, "order_id orValue"},
		{"CHECK", `assert = "tools.get_order.‸`, "all in_order size !lowerAscii"},
		{"CHECK", `assert = "tools.get_order.all(c, c.args.‸`, "order_id"},
		{"CHECK", `assert = "tools.get_order.all(c, ‸`, "c calls"},
		{"CHECK", `assert = "tools.get_order.all(c, c.valid) && c.‸`, ""},
		{"CHECK", `assert = "tools.get_order.all(i, c, c.args.lines.exists(c, c.‸`, "sku !args"},
		{"CHECK", `assert = "cel.bind(o, tools.refund[0], o.args.‸`, "amount"},
		{"CHECK", `assert = "size(tools.refund.filter(c, c.id != ')')[0].args.‸)"`, "amount"},
		{"CHECK", `assert = "tools.get_order[0].result.items[0].‸`, "price"},
		{"CHECK", "assert = <<-EOT\n      text != \"\" && // why\n      answer.‸\n    EOT", "eta"},
		{"CHECK", "assert = <<-CEL\n      answer.‸", "eta"},
		{"CHECK", "assert = <<-EOT\n      answer.‸", "eta"},
		{"CHECK", `assert = "text.‸`, "mentions contains !all"},
		{"CHECK", `assert = "math.‸`, "abs greatest"},
		{"CHECK", `assert = "var.‸`, "region"},
		{"CHECK", `assert = "local.limits.‸`, "refund"},
		{"CHECK", `assert = "each.‸`, "key value"},
		{"CHECK", `assert = "calls.exists(c, c.name == '‸`, "get_order refund !calls"},
		{"CHECK", `assert = "calls[0].name == \"re‸`, "refund"},
		{"CHECK", `assert = "calls[0].name in ['refund', '‸']"`, "get_order"},
		{"CHECK", `assert = "calls[0].fault != '‸`, "timeout"},
		{"CHECK", `assert = "stop == '‸`, "reply"},
		{"CHECK", `assert = "calls.in_order(['refund', {'name': '‸`, "get_order"},
		{"CHECK", `assert = "calls.exactly(['‸`, "get_order"},
		{"CHECK", `assert = "text == 'tools.‸`, ""},
		{"CHECK", `cases = ["‸`, "small large"},
		{"SCRIPT", `call "‸`, "get_order refund"},
		{"SCRIPT", `call "refund" { args = { ‸`, "amount !upper"},
		{"SCRIPT", `fails = ["‸`, "valid_answer own polite !approved"},
		{"TOP", "scenario \"new\" {\n  extends = ‸", "base.desk !upper"},
		{"TOP", "base \"new\" {\n  ‸", "extends user tool dynamic"},
		{"TOP", "base \"new\" {\n  extends = base.desk\n  stop_when = \"tools.‸", "cancel !refund"},
		{"TOP", "base \"new\" {\n  system = each.value.‸\n}\nscenario \"n\" {\n  extends = base.new\n  for_each = [{ city = 1 }]\n}", "city"},
		{"HEIR", `tool "‸`, "cancel"},
		{"HEIR", `same_state_as = "‸`, "by_the_book"},
		{"HEIR", "script \"s\" {\n    fails = [\"‸", "short"},
		{"HEIR", "tool \"cancel\" {\n    mock {\n      when = \"local.‸", "booking limits"},
		{"HEIR", "tool \"cancel\" {\n    mock {\n      when = \"local.booking.‸", "status reason"},
		{"HEIR", "tool \"cancel\" {\n    locals {\n      x = ‸", "args state local !new_state"},
		{"HEIR", "tool \"cancel\" {\n    mock {\n      returns = ‸", "new_state"},
		{"HEIR", "tool \"cancel\" {\n    mock {\n      update = ‸", "args !new_state"},
		{"HEIR", "tool \"cancel\" {\n    mock {\n      returns = new_state.‸", "bookings"},
		{"HEIR", `‸`, "grounded_text text_allow truthful same_state_as simulated_user dynamic !extends"},
		{"HEIR", `skip = ["‸`, "grounded_text truthful final_state"},
		{"HEIR", "simulated_user {\n    ‸", "instructions may_approve"},
		{"HEIR", "simulated_user {\n    may_approve = [\"‸", "cancel"},
		{"HEIR", "check \"kind\" { judge = \"Kind.\" }\n  script \"s\" {\n    fails = [\"‸", "kind short"},
		{"HEIR", "tool \"cancel\" {\n    mock {\n      returns = calc‸", "calculate"},
		{"HEIR", "tool \"cancel\" {\n    mock {\n      returns = local.booking.‸", "status"},
		{"ANSWER", `‸`, "embedded"},
		{"CHECK", `‸`, "assert judge"},
		{"CHECK", `judge = "tools.‸`, ""},
		{"CHECK", `assert = "tools.refund.map(c, c.args.amount).‸`, "sum"},
		{"SCRIPT", `‸`, "user call reply"},
		{"SCRIPT", "user {\n      approves = [\"‸", "refund"},
		{"SCRIPT", `dynamic "‸`, "call reply !check !dynamic"},
		{"SCRIPT", "dynamic \"call\" {\n      ‸", "for_each labels iterator content"},
		{"SCRIPT", "dynamic \"reply\" {\n      ‸", "for_each !labels"},
		{"SCRIPT", "dynamic \"call\" {\n      labels = [\"‸", "refund"},
		{"SCRIPT", "dynamic \"reply\" {\n      content {\n        ‸", "text json"},
		{"SCRIPT", "dynamic \"reply\" {\n      for_each = [{ word = 1 }]\n      content {\n        text = reply.value.‸", "word"},
		{"SCRIPT", "dynamic \"reply\" {\n      for_each = []\n      iterator = it\n      content {\n        text = ‸", "it each !reply"},
		{"SCRIPT", "dynamic \"reply\" {\n      for_each = ‸", "each !reply"},
		{"SCENARIO", "dynamic \"followup\" {\n    for_each = [{ word = 1 }]\n    content {\n      when = \"followup.value.‸", "word"},
		{"SCENARIO", "dynamic \"tool\" {\n    for_each = [1]\n    labels = [\"t${tool.key}\"]\n    content {\n      param \"p\" {}\n      mock {\n        when = \"tool.value > args.‸", "p"},
	} {
		path, text := shop(t, c.in, c.typed)
		for _, text := range []string{text, asSavedOnWindows(text)} {
			w, at := edit(path, text)
			var got []string
			for _, item := range w.completion(&protocol.CompletionParams{TextDocumentPositionParams: at}) {
				got = append(got, item.Label)
			}
			wrong := slices.ContainsFunc(strings.Fields(c.want), func(want string) bool {
				name, unwanted := strings.CutPrefix(want, "!")
				return slices.Contains(got, name) == unwanted
			})
			if wrong || c.want == "" && len(got) > 0 {
				t.Errorf("%s: got %v, want %s", c.typed, got, c.want)
				break
			}
		}
	}
}

// apply makes edits that each lie within a line, and do not share one.
func apply(text string, edits ...protocol.TextEdit) string {
	lines := strings.Split(text, "\n")
	for _, e := range edits {
		units := utf16.Encode([]rune(lines[e.Range.Start.Line]))
		lines[e.Range.Start.Line] = string(utf16.Decode(units[:e.Range.Start.Character])) + e.NewText + string(utf16.Decode(units[e.Range.End.Character:]))
	}
	return strings.Join(lines, "\n")
}

func TestAcceptingACompletion(t *testing.T) {
	for _, c := range []struct{ in, typed, choice, want string }{
		{"SCENARIO", `sys‸`, "system", "  system = \n"},
		{"SCENARIO", `sys‸ = "x"`, "system", `  system = "x"`},
		{"MOCK", `when = "'🌧' != args.rea‸"`, "reason-code", "'🌧' != args.`reason-code`\""},
		{"MOCK", `error = args.reason-‸`, "reason-code", "error = args.reason-code\n"},
		{"CHECK", `assert = "calls[0].name == 'get‸'"`, "get_order", `== 'get_order'"`},
	} {
		path, text := shop(t, c.in, c.typed)
		w, at := edit(path, text)
		got := ""
		for _, item := range w.completion(&protocol.CompletionParams{TextDocumentPositionParams: at}) {
			if item.Label == c.choice {
				got = apply(strings.Replace(text, caret, "", 1), *item.TextEdit.(*protocol.TextEdit))
			}
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: want %q in\n%s", c.typed, c.want, got)
		}
	}
}

func TestHoverAndDefinition(t *testing.T) {
	for _, c := range []struct{ in, typed, hover, definition string }{
		{"SCENARIO", `max_‸turns =`, "max_turns: number\n```\nThe most replies", ""},
		{"SCENARIO", `‸history {`, "before the trial starts", ""},
		{"SCENARIO", `system = upp‸er(`, "upper(text)", ""},
		{"SCENARIO", `system = "${var.reg‸ion}"`, "Where the shop is.", `shared.hcl: region" {`},
		{"SCENARIO", `system = local.lim‸its.refund`, `"refund":50`, "shared.hcl: limits ="},
		{"SCENARIO", `skip = ["call_‸ids"]`, "Ids repeat", ""},
		{"SCENARIO", `demo = "ref‸erence"`, "script", `shop.hcl: reference" {`},
		{"SCENARIO", `system = "upp‸er"`, "", ""},
		{"TOP", `import "sha‸red.hcl" {}`, "file", "shared.hcl: variable"},
		{"TOP", `scenario "b" { tools = [tool.get_‸order] }`, "Look up an order.", `shared.hcl: get_order" {`},
		{"TOP", `scenario "b" { checks = [che‸ck.polite] }`, "check", `shared.hcl: polite" {`},
		{"TOOL", `inject "lost_‸reply" {`, "sees a timeout", ""},
		{"MOCK", `when = "args.amo‸unt >`, "amount: int", `shop.hcl: amount" {`},
		{"MOCK", "when = \"args.`reason-‸code` == ''\"", "reason-code: string", `shop.hcl: reason-code" {`},
		{"MOCK", `error = args.amo‸unt`, "amount: int", `shop.hcl: amount" {`},
		{"CHECK", `assert = "tools.get_or‸der[0]`, "Look up an order.", `shared.hcl: get_order" {`},
		{"CHECK", `assert = "tools.get_or‸ders[0]`, "", ""},
		{"CHECK", `assert = "tools.get_order.all(c, c.args.lines[0].‸sku`, "sku: string", `shared.hcl: sku" {`},
		{"CHECK", `assert = "answer.et‸a == ''"`, "When it comes.", `shop.hcl: eta" {`},
		{"CHECK", `assert = "var.reg‸ion == text"`, "Where the shop is.", `shared.hcl: region" {`},
		{"CHECK", `assert = "calls[0].name == 'ref‸und'"`, "tool(amount, reason-code)", `shop.hcl: refund" {`},
		{"CHECK", `assert = "text.ment‸ions(1)"`, "text.mentions(value)", ""},
		{"CHECK", `assert = "text.starts‸With('a')"`, "startsWith(string)", ""},
		{"SCRIPT", `call "get_‸order" {}`, "Look up an order.", `shared.hcl: get_order" {`},
		{"SCRIPT", `call "get_order" { args = { order_‸id = 1 } }`, "The order's number.", `shared.hcl: order_id" {`},
		{"SCRIPT", `fails = ["pol‸ite"]`, "check", `shared.hcl: polite" {`},
		{"TOP", `scenario "b" { extends = base.de‸sk }`, "A front desk.", `shared.hcl: desk" {`},
		{"HEIR", `stop_when = "size(tools.can‸cel) > 0"`, "Cancel a booking.", `shared.hcl: cancel" {`},
		{"HEIR", `stop_when = "size(state.book‸ings) > 0"`, "bookings", "shared.hcl: state"},
		{"HEIR", "tool \"cancel\" {\n    inject \"empty\" { when = \"local.book‸ing.status == ''\" }\n  }", "booking", "shared.hcl: booking ="},
		{"HEIR", "tool \"cancel\" {\n    mock { returns = new_‸state }\n  }", "after this call", ""},
		{"HEIR", `simulated_user { may_approve = ["can‸cel"] }`, "Cancel a booking.", `shared.hcl: cancel" {`},
		{"HEIR", `truth‸ful = true`, "Has a judge check", ""},
		{"HEIR", "dynamic \"followup\" {\n    for_each = [1]\n    content { when = \"follow‸up.value == size(text)\" }\n  }", "item of the dynamic block", "shop.hcl: for_each = [1]"},
		{"CHECK", `jud‸ge = "Kind."`, "criteria in plain words", ""},
		{"ANSWER", `embed‸ded = true`, "inside prose", ""},
		{"SCRIPT", `us‸er { text = "Yes." }`, "simulated_user", ""},
		{"HEIR", `demo = "by_the‸_book"`, "script", `shared.hcl: by_the_book" {`},
		{"HEIR", "tool \"cancel\" {\n    inject \"empty\" { when = \"args.co‸de == ''\" }\n  }", "code: string", `shared.hcl: code" {`},
		{"HEIR", "tool \"cancel\" {\n    mock { returns = local.book‸ing }\n  }", "booking", "shared.hcl: booking ="},
		{"SCRIPT", "dynamic \"reply\" {\n      for_each = [1]\n      content { text = rep‸ly.value }\n    }", "item of the dynamic block", "shop.hcl: for_each = [1]"},
	} {
		w, at := edit(shop(t, c.in, c.typed))
		var hover, definition string
		if found := w.hover(&protocol.HoverParams{TextDocumentPositionParams: at}); found != nil {
			hover = found.Contents.(*protocol.MarkupContent).Value
		}
		if found := w.definition(&protocol.DefinitionParams{TextDocumentPositionParams: at}); found != nil {
			name := filepath.Base(found.URI.FsPath())
			file := w.source(testdata(t, name))
			if name == "shop.hcl" {
				file = w.documents[at.TextDocument.URI].source
			}
			definition, _, _ = strings.Cut(name+": "+file.Text[file.offset(found.Range.Start):], "\n")
		}
		if !strings.Contains(hover, c.hover) || !strings.HasPrefix(definition, c.definition) || c.hover == "" && hover != "" || c.definition == "" && definition != "" {
			t.Errorf("%s: got %q and %q, want %q and %q", c.typed, hover, definition, c.hover, c.definition)
		}
	}
}

func TestConfigHasItsOwnNames(t *testing.T) {
	w, at := edit(filepath.Join(t.TempDir(), "scn.hcl"), "provider \"p\" {\n  protocol = \"‸")
	items := w.completion(&protocol.CompletionParams{TextDocumentPositionParams: at})
	if len(items) != 4 || items[0].Label != "openai-chat" {
		t.Errorf("got %v, want the four protocols", items)
	}
}

func TestOutlineOfAHalfWrittenFile(t *testing.T) {
	var show func(symbols []protocol.DocumentSymbol) string
	show = func(symbols []protocol.DocumentSymbol) (text string) {
		for _, s := range symbols {
			text += fmt.Sprintf("(%s%s)", s.Name, show(s.Children))
		}
		return text
	}
	const want = "(import shared.hcl)(scenario shop(tool refund(param amount)(param reason-code)(mock))(answer(field eta))(check own)(script reference(reply)))(scenario heir)"
	for _, typed := range []string{"", `when = "a`, `error = {`, `error = f([1,`, `error = "${`, "when = <<-EOT", "when"} {
		w, at := edit(shop(t, "MOCK", typed))
		if got := show(w.outline(&protocol.DocumentSymbolParams{TextDocument: at.TextDocument})); got != want {
			t.Errorf("with %s: got %s", typed, got)
		}
	}
}

func TestFormattingKeepsLineEndsAndTheMark(t *testing.T) {
	for text, want := range map[string]string{
		asSavedOnWindows("locals   {\na=\"🌧\"\n  long = 1\n}\n"): asSavedOnWindows("locals {\n  a    = \"🌧\"\n  long = 1\n}\n"),
		"locals {\na=\"unclosed\n}\n":                            "locals {\na=\"unclosed\n}\n",
	} {
		w, at := edit("/a.hcl", text)
		if got := apply(text, w.formatting(&protocol.DocumentFormattingParams{TextDocument: at.TextDocument})...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// askEverything goes around the server's recovery, so a panic fails the test.
func askEverything(t *testing.T, path, text string, offset int) {
	w, at := edit(path, text)
	doc := w.documents[at.TextDocument.URI]
	at.Position = doc.position(offset)
	for _, item := range w.completion(&protocol.CompletionParams{TextDocumentPositionParams: at}) {
		if r := item.TextEdit.(*protocol.TextEdit).Range; r.Start.Line != r.End.Line || r.Start.Character > r.End.Character {
			t.Fatalf("%s would replace %v, which the protocol forbids", item.Label, r)
		}
	}
	w.hover(&protocol.HoverParams{TextDocumentPositionParams: at})
	w.definition(&protocol.DefinitionParams{TextDocumentPositionParams: at})
	w.outline(&protocol.DocumentSymbolParams{TextDocument: at.TextDocument})
	w.formatting(&protocol.DocumentFormattingParams{TextDocument: at.TextDocument})
	w.diagnostics(at.TextDocument.URI)
}

const typedCheck = `assert = "calls.in_order([{'name': 'refund'}]) && tools.get_order.all(c, c.args.order_id in [\"a\", var.region])"`

func TestTypingAFileFromTheStart(t *testing.T) {
	path, text := shop(t, "CHECK", typedCheck)
	for offset := strings.Index(text, "scenario"); offset < len(text); offset += 3 {
		askEverything(t, path, text[:offset], offset)
	}
}

func TestDeepNestingIsSurvived(t *testing.T) {
	for _, opener := range []string{"[", "a {", `"${`, "<<A\n${"} {
		text := "a = " + strings.Repeat(opener, 5000)
		askEverything(t, "/a.hcl", text, len(text))
	}
	path, text := shop(t, "CHECK", `assert = "`+strings.Repeat("calls.all(c, ", 2000)+caret)
	askEverything(t, path, text, strings.Index(text, caret))
}

func FuzzDocument(f *testing.F) {
	path, text := shop(f, "CHECK", typedCheck)
	for offset := 0; offset < len(text); offset += 37 {
		f.Add(text, "", uint(offset))
	}
	f.Fuzz(func(t *testing.T, text, typed string, offset uint) {
		at := int(offset % uint(len(text)+1))
		askEverything(t, path, strings.ToValidUTF8(text[:at]+typed+text[at:], "?"), at+len(typed))
	})
}
