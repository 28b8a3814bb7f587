// For apps that run on the cluster itself. They have no networks and no ingress.
package app

#Global: {
	pcloudEnvName:       string | *""
	namespacePrefix:     string | *""
	infraAdminPublicKey: string | *""
	publicIP: [...string]
}

// Fleetwright supplies it: the default, under the cluster's own setting.
#platform: ingressPublic: string

ingressPublic: #platform.ingressPublic
