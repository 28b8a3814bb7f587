readme: "Send files to \(url)."

help: [{
	title:    "Connecting"
	contents: "Run: sftp -P \(input.port) upload@\(input.network.domain)"
	children: [{
		title:    "Checking the server"
		contents: "Its host key is \(input.hostKey.public)"
	}]
}]
