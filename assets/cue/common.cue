// What every app is unified with, beside env.cue or infra.cue.
package app

// ---- What an app writes ----

// The schema of the values that a user gives.
input: {}

appType:     *"env" | "infra"
name:        string | *""
description: string | *""
readme:      string | *""
icon:        string | *"" // SVG
namespace:   string | *""
url:         string | *""

help: [...#HelpDocument]
portForward: [...#PortForward]
images: [string]: #Image
charts: [string]: #Chart
helm: [string]:   #Helm

#HelpDocument: {
	title:    string
	contents: string
	children: [...#HelpDocument]
}

#PortForward: {
	allocator:     string
	protocol:      *"TCP" | "UDP"
	sourcePort:    int & >0 & <65536
	targetService: string
	targetPort:    int & >0 & <65536
}

#Image: {
	registry:   string | *"docker.io"
	repository: string
	name:       string
	tag:        string
	pullPolicy: string | *"IfNotPresent"

	imageName:       "\(repository)/\(name)"
	fullName:        "\(registry)/\(imageName)"
	fullNameWithTag: "\(fullName):\(tag)"
}

#Chart: {
	chart:     string
	version?:  string
	sourceRef: #SourceRef
}

#SourceRef: {
	kind:      "GitRepository" | "HelmRepository"
	name:      string
	namespace: string
}

#Helm: {
	chart: #Chart
	values: {...}
	dependsOn: [...#ResourceReference]
	...
}

#ResourceReference: {
	name:      string
	namespace: string
}

// ---- Kinds of input that Fleetwright fills in. It knows them by their fields. ----

#Network: {
	name:              string
	ingressClass:      string
	certificateIssuer: string | *""
	domain:            string
	allocatePortAddr:  string
}

#Auth: {
	enabled: bool | *false
	groups:  string | *"" // comma-separated
}

#SSHKey: {
	public:  string
	private: string
}

// ---- What an app reads ----

global:  #Global
release: #Release

#Release: {
	appInstanceId: string | *""
	namespace:     string
	repoAddr:      string | *""
	appDir:        string | *""
}

// ---- What comes out ----

output: {
	for key, entry in helm {
		(key): {
			apiVersion: "helm.toolkit.fluxcd.io/v2"
			kind:       "HelmRelease"
			metadata: {name: key, namespace: release.namespace}
			spec: {
				interval:  "1m0s"
				dependsOn: entry.dependsOn
				chart: spec: entry.chart
				values: entry.values
			}
		}
	}
}
