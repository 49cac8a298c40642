package main

import (
	"path/filepath"

	"scn/interp/running/config"
	"scn/lang/sandbox"
)

// loadConfig reads scn.hcl, once for a command.
func (a *app) loadConfig() *config.Config {
	if a.configFile == nil {
		a.configFile = config.Load(a.configPath, a.getenv)
		a.configFile.APIKeyEnv = a.apiKeyEnv
	}
	return a.configFile
}

// config is loadConfig, and shows the file's mistakes.
func (a *app) config() (*config.Config, error) {
	loaded := a.loadConfig()
	return loaded, a.diagnose(loaded.Diagnostics, nil)
}

// isConfig reports whether path is a scn.hcl, or the file that --config names.
func (a *app) isConfig(path string) bool {
	if filepath.Base(path) == sandbox.ConfigName {
		return true
	}
	configured, err := sandbox.Identity(a.configPath)
	named, _ := sandbox.Identity(path)
	return a.configPath != "" && err == nil && named == configured
}
