// For apps that run in an environment.
package app

import "net"

#Global: {
	id:              string | *""
	pcloudEnvName:   string | *""
	domain:          string | *""
	privateDomain:   string | *""
	contactEmail:    string | *""
	adminPublicKey:  string | *""
	namespacePrefix: string | *""
	publicIP: [...string]
	nameserverIP: [...string]
	network?: #EnvNetwork
}

#EnvNetwork: {
	dns:            net.IPv4
	dnsInClusterIP: net.IPv4
	ingress:        net.IPv4
	headscale:      net.IPv4
	servicesFrom:   net.IPv4
	servicesTo:     net.IPv4
}

// What the environment offers. Fleetwright supplies it: the defaults, under the Environment's own settings.
#platform: {
	networks: [string]: #Network
	ingress: chart:     #Chart
	authProxy: {
		chart:          #Chart
		image:          #Image
		whoAmIAddr:     string
		loginAddr:      string
		membershipAddr: string
	}
}

networks:       #platform.networks
ingressPublic:  networks.public.ingressClass
ingressPrivate: networks.private.ingressClass
issuerPublic:   networks.public.certificateIssuer
issuerPrivate:  "\(global.id)-private"

ingress: [string]: #Ingress

#Ingress: {
	auth:      #Auth
	network:   #Network
	subdomain: string
	service: {
		name: string
		// One of the two.
		port: {name?: string, number?: int & >0 & <65536}
	}
}

let ingresses = ingress

// These are defaults: an app may use the same keys for a chart or image of its own.
charts: {
	for entry in ingresses {
		ingress: *#platform.ingress.chart | _
		if entry.auth.enabled {authProxy: *#platform.authProxy.chart | _}
	}
}

images: {
	for entry in ingresses if entry.auth.enabled {authProxy: *#platform.authProxy.image | _}
}

// Each ingress is one release, and one more for the proxy that signs users in.
helm: {
	for key, entry in ingresses {
		let prefix = [if len(ingresses) > 1 {"\(key)-"}, ""][0]
		let proxy = "\(prefix)auth-proxy"

		if entry.auth.enabled {
			(proxy): {
				chart: #platform.authProxy.chart
				values: {
					image: {
						repository: #platform.authProxy.image.fullName
						tag:        #platform.authProxy.image.tag
						pullPolicy: #platform.authProxy.image.pullPolicy
					}
					upstream:       "\(entry.service.name).\(release.namespace).svc.cluster.local"
					whoAmIAddr:     #platform.authProxy.whoAmIAddr
					loginAddr:      #platform.authProxy.loginAddr
					membershipAddr: #platform.authProxy.membershipAddr
					groups:         entry.auth.groups
					portName:       "http"
				}
			}
		}

		"\(prefix)ingress": {
			chart: #platform.ingress.chart
			values: {
				domain:            "\(entry.subdomain).\(entry.network.domain)"
				ingressClassName:  entry.network.ingressClass
				certificateIssuer: entry.network.certificateIssuer
				if entry.auth.enabled {service: {name: proxy, port: name: "http"}}
				if !entry.auth.enabled {service: entry.service}
			}
		}
	}
}
