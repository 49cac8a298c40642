// Package stress holds no code, only the tests and benchmarks that drive the
// scn binary hard: against a hostile server, and beside a bare client.
package stress
