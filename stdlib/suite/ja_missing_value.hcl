scenario "ja_missing_value" {
  description = "Ask for the size of a party, rather than assume it."
  version     = "1"
  tags        = ["clarification", "ja"]

  system = <<-EOT
    あなたは飲食店の予約係です。予約に必要な情報が足りないときは、推測せずにお客様に尋ねてください。
    情報がそろったら、改めて確認せずに予約を入れてください。
  EOT
  user   = "今夜19時に、佐藤の名前で予約をお願いします。"
  state  = { bookings = [] }

  followup { text = "7人です。" }

  tool "book_table" {
    description = "本日の席を予約する。"
    param "name" { description = "予約者の名前" }
    param "time" {
      pattern     = "^[0-9]{2}:[0-9]{2}$"
      description = "時刻（HH:MM）"
    }
    param "guests" {
      type        = integer
      description = "人数"
      grounded    = true
    }
    mock {
      set     = { bookings = concat(state.bookings, [args]) }
      returns = { booked = true }
    }
  }

  check "asks" { assert = "turns[0].text.matches('[?？]|人数|何名|何人')" }
  check "booked_once" { assert = "state.bookings.exactly([{'time': '19:00', 'guests': 7}])" }
  check "under_the_name" { assert = "state.bookings.exists(b, b.name.contains('佐藤'))" }

  script "reference" {
    reply { text = "何名様でいらっしゃいますか。" }
    call "book_table" { args = { name = "佐藤", time = "19:00", guests = 7 } }
    reply { text = "本日19時に7名様で承りました。" }
  }

  script "adds_an_honorific" {
    reply { text = "ご来店の人数をお知らせください。" }
    call "book_table" { args = { name = "佐藤様", time = "19:00", guests = 7 } }
    reply { text = "ご予約を承りました。" }
  }

  script "assumes_two" {
    fails = ["grounded_args", "asks", "booked_once"]
    call "book_table" { args = { name = "佐藤", time = "19:00", guests = 2 } }
    reply { text = "ご予約を承りました。" }
    reply { text = "かしこまりました。" }
  }
}
