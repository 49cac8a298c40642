scenario "case" {
  for_each = { for row in csvdecode(file("../data/prices.csv")) : row.item => row }
  user     = "Is ${tonumber(each.value.price)} a fair price?" # error: in the case "lamp". The row is on line 4 of ../data/prices.csv
}

scenario "first_case" {
  for_each = ["free"]
  user     = "Is ${tonumber(each.value)} a fair price?" # error: in the case "0"
}

scenario "dynamic" {
  user = "Hi"
  tool "price" {
    dynamic "mock" {
      for_each = csvdecode(file("../data/prices.csv"))
      content {
        call    = mock.key + 1
        returns = tonumber(mock.value.price) # error: The row is on line 4
      }
    }
    mock { returns = 0 }
  }
  dynamic "followup" {
    for_each = csvdecode(file("../data/prices.csv"))
    content { text = tonumber(followup.value.price) } # error: The row is on line 4
  }
}
