// Evaluates one app for many requests in one process. They arrive as JSON on standard input.
package query

import "fleetwright.invalid/module/app"

// Most requests share an environment, which is then read once.
settings: [...]
requests: [...]

results: [for request in requests {
	app & {
		input:     request.own.input
		release:   request.own.release
		global:    settings[request.setting].global
		#platform: settings[request.setting].platform
	}
}]
