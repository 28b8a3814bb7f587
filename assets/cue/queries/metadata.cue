// The texts of an app that need no request. One that reads an input or the environment is left out.
package query

import "fleetwright.invalid/module/app"

metadata: {
	for key in ["name", "description", "icon", "namespace"] if (app[key] + "") != _|_ {
		(key): app[key]
	}
}
