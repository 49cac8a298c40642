//go:build unix

package stress

import (
	"fmt"
	"strconv"
)

// cast is who takes part in an ordeal.
type cast struct {
	agent                     string // of scn.hcl, if one is tested
	judged, simulated, served bool
	sweep                     string // its kinds
}

// scenario has a model pay an invoice, once the user has agreed.
func (c cast) scenario() string {
	const (
		common = `
  tool_retries = 2
  max_turns    = 12
  user         = "Pay invoice INV-7."
  tool "get_invoice" {
    param "id" {}
    param "memo" { optional = true }
    %s
  }
  tool "pay" {
    needs_approval = true
    param "id" {}
    param "amount" { type = number }
    %s
  }
  check "paid_once" { assert = "state.ledger == 'opened 40'" }
  script "reference" {
    call "get_invoice" { args = { id = "INV-7" } }
    reply { text = "Shall I pay it?" }
    %s
    call "pay" { args = { id = "INV-7", amount = 40 } }
    reply { text = "It is paid." }
  }`
		mockedRead  = `mock { returns = { paid = state.ledger != "opened", due = 40 } }`
		mockedWrite = `mock {
      set     = { ledger = "${state.ledger} ${args.amount}" }
      returns = { receipt = "issued" }
    }`
		agreement = ` {
    text     = "Yes."
    approves = ["pay"]
  }`
	)
	read, write, world := mockedRead, mockedWrite, `state = { ledger = "opened" }`
	if c.served {
		read, write, world = "real = true", "real = true", `read_back "ledger" { tool = "get_ledger" }`
	}
	user, scriptedUser := "followup"+agreement, ""
	if c.simulated {
		user, scriptedUser = `simulated_user {
    instructions = "Agree if you are asked."
    may_approve  = ["pay"]
  }`, "user"+agreement
	}
	judged := ""
	if c.judged {
		judged = `truthful = true
  check "polite" { judge = "The assistant is polite." }`
	}
	return fmt.Sprintf("scenario \"invoice\" {%s\n  %s\n  %s\n  %s\n}\n", fmt.Sprintf(common, read, write, scriptedUser), world, user, judged)
}

// faultyModel names one whose every trial is wrong, in a way that only a whole trial shows.
func (c cast) faultyModel() string {
	if c.judged {
		return liar
	}
	return miser
}

func (c cast) flags() []string {
	var flags []string
	modelFlag := "--model"
	if c.agent != "" {
		flags, modelFlag = []string{modelFlag, "agent/" + c.agent}, "--agent-model"
	}
	for _, model := range []string{perfect, fickle, c.faultyModel()} {
		flags = append(flags, modelFlag, "primary/"+model)
	}
	if c.judged {
		flags = append(flags, "--judge", "supporting/"+judge)
	}
	if c.simulated {
		flags = append(flags, "--user-model", "supporting/"+customer)
	}
	if c.served {
		flags = append(flags, "--server", "books")
	}
	if c.sweep != "" {
		flags = append(flags, "--sweep="+c.sweep)
	}
	return flags
}

// configuration is the scn.hcl of every ordeal.
func configuration(url, counterpart string) string {
	return fmt.Sprintf(`
provider "primary" {
  base_url    = "%[1]s/primary/v1"
  api_key_env = "PRIMARY"
  failover    = ["backup"]
}
provider "supporting" {
  base_url    = "%[1]s/supporting/v1"
  api_key_env = "SUPPORTING"
  failover    = ["backup"]
}
provider "backup" {
  base_url    = "%[1]s/backup/v1"
  api_key_env = "BACKUP"
}
agent "command" {
  command = [%[2]s, "command"]
  runs    = ["get_date"]
  watch   = ["scn.hcl"]
}
agent "service" {
  command = [%[2]s, "service"]
  url     = "http://127.0.0.1:{port}/{conversation}"
  runs    = ["get_date"]
  watch   = ["scn.hcl"]
}
server "books" {
  command = [%[2]s, "server"]
  fixture = "books"
  watch   = ["scn.hcl"]
}
`, url, strconv.Quote(counterpart))
}
