input: {
	port:     int & >1024 & <65536 | *9100
	logLevel: *"info" | "warn" | "debug"
}

appType:     "infra"
name:        "Node metrics"
description: "Exports every node's metrics for Prometheus."
namespace:   "node-metrics"
icon:        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='#d97706' stroke-width='2'><path d='M3 12h4l3-8 4 16 3-8h4'/></svg>"
readme:      "Scrape port \(input.port) of the pods in namespace \(release.namespace)."

images: exporter: {registry: "quay.io", repository: "prometheus", name: "node-exporter", tag: "v1.8.2"}

charts: exporter: {
	chart: "charts/node-metrics"
	sourceRef: {kind: "GitRepository", name: "catalog", namespace: global.pcloudEnvName}
}

helm: "node-metrics": {
	chart: charts.exporter
	values: {
		image: {repository: images.exporter.fullName, tag: images.exporter.tag}
		port:     input.port
		logLevel: input.logLevel
	}
}
