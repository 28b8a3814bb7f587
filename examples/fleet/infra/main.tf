# The infrastructure under the production cluster. It is made of the built-in terraform_data, so that it applies
# with no provider download and no cloud account. Fleetwright reads only the plan and the outputs.

variable "database_storage" {
  description = "Size of the database's volume"
  type        = string
  default     = "100Gi"
}

variable "region" {
  description = "Where the load balancer runs. Moving it gives it a new address."
  type        = string
  default     = "eu-west"
}

locals {
  addresses = {
    eu-west = "203.0.113.10"
    us-east = "198.51.100.10"
  }
}

resource "terraform_data" "load_balancer" {
  input            = local.addresses[var.region]
  triggers_replace = var.region
}

resource "terraform_data" "database_volume" {
  input = var.database_storage
}

# Like a real cloud address, ingress_ip is known only once the load balancer exists.
output "network" {
  value = {
    region     = var.region
    ingress_ip = terraform_data.load_balancer.output
  }
}

output "database_storage" {
  value = var.database_storage
}
