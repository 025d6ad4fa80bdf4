resources: [../base]
# Makes the CronJob's name longer than the 52 characters that it may have.
namePrefix: production-europe-west-finance-and-accounting-team-
