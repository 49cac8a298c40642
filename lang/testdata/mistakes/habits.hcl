# What people bring from Python, JavaScript, JSON Schema and HCL itself.
scenario "habits" {
  user   = "Hi"
  stop_when = null # error: leave the attribute out
  prompt = "Hi" # error: The user's message is user
  assert = "true" # error: It belongs inside check { ... }

  tool "pay" {
    parameters = {} # error: param block
    returns    = 1  # error: It belongs inside mock { ... }
    param "id" { required = false } # error: optional = true
    mock {
      when    = "id == 'x'" # error: Write args.id
      returns = 1
    }
    mock { returns = 2 }
  }

  check "capitals" { assert = "text.fold().contains('Paid')" } # error at `'Paid'`: small letters
  check "at_least" { assert = "size(calls) => 1" } # error at `=>`: <= or >=
  check "one_mark" { assert = "text == 'a' & true" } # error at `&`: Write &&
  check "no_variable" { assert = "calls.exists(calls[0].valid)" } # error at `exists`: names a variable first
  check "bare_text" { assert = "text == open" } # error at `open`: write 'open' in quotes
  check "names" { assert = "calls == ['pay']" } # error at `==`: calls.exactly
  check "c0" { assert = "length(calls) == 1" } # error at `length`: size(VALUE)
  check "c1" { assert = "calls.length == 1" } # error at `.length`: size(VALUE)
  check "c2" { assert = "text.toLowerCase() == 'a'" } # error at `toLowerCase`: TEXT.fold()
  check "c3" { assert = "'x' in text" } # error at `in text`: TEXT.contains(PART)
  check "c4" { assert = "'x' not in text" } # error at `not in`: !(ITEM in LIST)
  check "c5" { assert = "text == 'and' and size(calls) == 1" } # error at `and size`: && for and
  check "c6" { assert = "text == '東京' or true" } # error at `or true`: || for or
  check "c7" { assert = "text = 'a'" } # error at `= 'a'`: Compare with ==
  check "c8" { assert = "text === 'a'" } # error at `===`: == or !=
  check "c9" { assert = "calls.some(c => c.valid)" } # error at `=>`: names its variable first
  check "c10" { assert = "calls.every(c, c.valid)" } # error at `every`: LIST.all(x, CONDITION)
  check "c11" { assert = "any(c.valid for c in calls)" } # error at `for`: For a loop
  check "c12" { assert = "calls[0].valid == True" } # error at `True`: Write true
  check "c13" { assert = "calls[0].result == None" } # error at `None`: Write null
  check "c14" { assert = "calls[0].args?.id == 'a'" } # error at `?.`: has(VALUE.FIELD)
  check "c15" { assert = "text[0:2] == 'a'" } # error at `:2`: TEXT.substring
  check "c16" { assert = "calls.0.valid" } # error at `.0`: LIST[0]
  check "c17" { assert = "tools.pay.args.id == 'a'" } # error at `.args`: LIST[0].args
  check "c18" { assert = "size(calls.pay) == 1" } # error at `.pay`: are tools.pay
  check "c19" { assert = "size(pay) == 1" } # error at `pay`: are tools.pay
  check "c20" { assert = "tools.pay" } # error at `"tools`: size(LIST) > 0
  check "c21" { assert = "tools.pay == 1" } # error at `==`: size(LIST)
  check "c22" { assert = "output == 'a'" } # error at `output`: Write text
  check "c23" { assert = "contains(text, 'a')" } # error at `(text`: It is a method
  check "c24" { assert = "text.int() == 1" } # error at `()`: not a method
  check "c25" { assert = "['a'].contains(text)" } # error at `(text`: ITEM in LIST
  check "c26" { assert = "abs(usage.input) == 1" } # error at `abs`: math.abs
  check "c27" { assert = "0 < size(calls) < 3" } # error at `< 3`: do not chain
  check "c28" { assert = "duration < 5" } # error at `<`: duration('20s')
  check "c29" { assert = "tools.pay.last().args.id == 'a'" } # error at `==`: .value()
  check "c30" { assert = "text.mentions(['a'])" } # error at `mentions`: LIST.all
  check "c31" { assert = "tools.pay[-1].valid" } # error at `-1`: LIST[size(LIST) - 1]
  check "c32" { assert = "text.contains('a\nb')" } # error at `'a`: HCL reads \n before CEL does
  check "c33" { assert = "text.matches('\\d')" } # error at `'\\`: raw string
  check "c34" { assert = "text == 'a" } # error at `'a`: not closed
}
