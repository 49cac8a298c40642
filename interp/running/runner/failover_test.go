package runner

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"scn/interp/results/record"
	"scn/lang"
)

func TestAProviderGoesDownIsSkippedAndRecovers(t *testing.T) {
	primary, backup := serve(t, good), serve(t, good)
	b := newBench(t, lookup, primary, backup, "m")
	b.Repeat, b.ProbeEvery = lang.MaxRepeat, time.Millisecond
	silent := func(request) (int, string) { return http.StatusOK, `{"content":""}` }
	b.run(Progress{}, func(trial *record.Trial) bool {
		switch _, probes := primary.counts(); {
		case trial.Repeat == 1:
			primary.become(down)
		case probes >= 4:
			primary.become(good)
		case probes >= 2:
			primary.become(silent) // an HTTP 200 is not yet health
		}
		return trial.Repeat == 1 || trial.Provider == "backup"
	})
	if len(b.trials) < 6 {
		t.Fatalf("there were only %d trials", len(b.trials))
	}
	b.trials = slices.Delete(b.trials, 5, len(b.trials)-1) // all skipped it, as its count of trials shows
	b.expect("primary:pass backup:pass* backup:pass* backup:pass* backup:pass primary:pass")
	b.expectNotices("skipping primary after 3 errors in a row", "primary passed a probe")
	if started, probes := primary.counts(); started != 5 || probes < 5 {
		t.Errorf("the primary had %d trials and %d probes, want 5 and at least 5", started, probes)
	}
}

func TestAProbeThatHangsHoldsUpNoTrial(t *testing.T) {
	primary := serve(t, func(r request) (int, string) {
		if r.probe {
			<-r.Done()
		}
		return down(r)
	})
	b := newBench(t, lookup, primary, serve(t, good), "m")
	b.Repeat, b.ProbeEvery = 6, time.Nanosecond
	b.run(Progress{}, nil)
	b.expect("backup:pass* backup:pass* backup:pass* backup:pass backup:pass backup:pass")
}

func TestAnAbandonedAttemptIsKeptAndPaidFor(t *testing.T) {
	primary := serve(t, func(r request) (int, string) {
		if r.turn == 1 {
			return down(r)
		}
		return good(r)
	})
	b := newBench(t, lookup, primary, serve(t, good), "m")
	b.run(Progress{}, nil)
	b.expect("backup:pass*")
	trial := b.trials[0]
	if left := trial.Abandoned[0]; left.Provider != "primary" || left.ErrorKind != "server" || len(left.Turns) != 1 || *left.Cost != 1 {
		t.Errorf("the abandoned attempt is %+v", left)
	}
	if len(trial.Turns) != 2 || trial.TotalUsage.Input != 200 || *trial.Cost != 3 || len(b.wire) != 4 {
		t.Errorf("%d turns, usage %v, cost %v, %d exchanges", len(trial.Turns), trial.TotalUsage, *trial.Cost, len(b.wire))
	}
}

func TestOnlyErrorsInARowOpenTheBreaker(t *testing.T) {
	primary := serve(t, down)
	b := newBench(t, lookup, primary, serve(t, good), "m")
	b.Repeat = 7
	b.run(Progress{}, func(trial *record.Trial) bool {
		if primary.become(down); trial.Repeat == 2 {
			primary.become(says("wrong")) // the model's failure, which never fails over
		}
		return true
	})
	b.expect("backup:pass* backup:pass* primary:fail backup:pass* backup:pass* backup:pass* backup:pass")
}

func TestWithEveryBreakerOpenTheLastProviderIsStillTried(t *testing.T) {
	b := newBench(t, lookup, serve(t, down), serve(t, down), "m")
	b.Repeat = 4
	b.run(Progress{}, nil)
	b.expect("backup:error* backup:error* backup:error* backup:error")
}

func TestUnknownModelsLeaveTheBreakerClosed(t *testing.T) {
	primary := serve(t, func(r request) (int, string) {
		if r.model != "m" {
			return http.StatusNotFound, "unknown model"
		}
		return good(r)
	})
	b := newBench(t, lookup, primary, serve(t, good), "a", "b", "c", "m")
	b.run(Progress{}, nil)
	b.expect("backup:pass* backup:pass* backup:pass* primary:pass")
}
