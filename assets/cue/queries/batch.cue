// Evaluates one app for many requests in one process. The requests arrive as JSON on standard input.
package query

import "fleetwright.invalid/module/app"

requests: [...]

results: [for request in requests {
	app & {
		input:     request.input
		global:    request.global
		release:   request.release
		#platform: request.platform
	}
}]
