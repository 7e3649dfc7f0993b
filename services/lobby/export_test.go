package lobby

import "time"

// These let tests shorten the times that no operator sets.

func (c *Config) SetKeyRotation(d time.Duration) { c.keyRotation = d }
func (c *Config) SetKeepTickets(d time.Duration) { c.keepTickets = d }
func (c *Config) SetLeaseTTL(d time.Duration)    { c.leaseTTL = d }
func (c *Config) SetEndPatience(d time.Duration) { c.endPatience = d }
