variable "unset" {} # error: pass --var unset=VALUE
