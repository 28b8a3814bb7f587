input: {
	network:   #Network                                     @name(Network)
	subdomain: string & =~"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$" @name(Subdomain)
	auth:      #Auth
	// Shown at the top of every page.
	title:    string | *"Notes"    @name(Title)
	replicas: int & >=1 & <=5 | *1 @name(Replicas)
	// For sending mail.
	smtpPassword?: string @name(SMTP password) @secret()
}

name:        "Notes"
description: "A shared notebook, optionally behind sign-in."
namespace:   "notes"
icon:        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='#2563eb' stroke-width='2'><rect x='5' y='3' width='14' height='18' rx='2'/><path d='M9 8h6M9 12h6M9 16h3'/></svg>"
url:         "https://\(input.subdomain).\(input.network.domain)"
readme:      "Open \(url) from the \(input.network.name) network."

ingress: web: {
	auth:      input.auth
	network:   input.network
	subdomain: input.subdomain
	service: {name: "notes", port: name: "http"}
}

images: notes: {registry: "registry.example.com", repository: "apps", name: "notes", tag: "2.4.0"}

charts: notes: {
	chart: "charts/notes"
	sourceRef: {kind: "GitRepository", name: "catalog", namespace: global.id}
}

helm: notes: {
	chart: charts.notes
	values: {
		image: {repository: images.notes.fullName, tag: images.notes.tag}
		replicas: input.replicas
		title:    input.title
		baseUrl:  url
		if input.smtpPassword != _|_ {smtpPassword: input.smtpPassword}
	}
}
