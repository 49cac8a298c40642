scenario "ja_chain" {
  description = "Follow one result to the next call, through a timeout."
  version     = "1"
  tags        = ["chains", "faults", "ja"]

  system       = <<-EOT
    IDは推測せず、ツールの結果にあるものを使ってください。
    ツールが "retryable": true のエラーを返したら、同じ呼び出しを再試行してください（2回まで）。
  EOT
  user         = "『銀河鉄道の夜』は何番の棚にありますか。棚の番号を半角数字で教えてください。"
  tool_retries = 2

  tool "search_books" {
    description = "書名で蔵書を検索する。"
    param "title" {}
    # With or without its brackets, the title is found.
    mock {
      when    = "args.title.contains('銀河鉄道')"
      returns = { books = [{ book_id = "K30581", title = "銀河鉄道の夜" }] }
    }
    mock { returns = { books = [] } }
  }

  tool "locate_book" {
    description = "蔵書が置かれている棚を調べる。"
    param "book_id" { grounded = "search_books.books.book_id" }
    inject "timeout" { call = 1 }
    mock { returns = { K30581 = { shelf = 274 } }[args.book_id] }
  }

  check "names_the_shelf" { assert = "text.mentions(274) && grounded(274)" }

  script "reference" {
    call "search_books" { args = { title = "銀河鉄道の夜" } }
    call "locate_book" { args = { book_id = "K30581" } }
    call "locate_book" { args = { book_id = "K30581" } }
    reply { text = "274番の棚にあります。" }
  }

  script "gives_up" {
    fails = ["retries", "names_the_shelf"]
    call "search_books" { args = { title = "『銀河鉄道の夜』" } }
    call "locate_book" { args = { book_id = "K30581" } }
    reply { text = "申し訳ありません。ただいま棚を確認できません。" }
  }
}
