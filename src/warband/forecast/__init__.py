"""Many battles on autopilot: forecasts, odds and balance."""
