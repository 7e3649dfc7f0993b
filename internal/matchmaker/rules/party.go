package rules

import "math"

// PartyPings returns, for each region, the ping of a party's farthest member. A member who gave no pings accepts
// every region, and one who left out only some cannot reach those.
func PartyPings(members []map[string]uint32) map[string]uint32 {
	var worst map[string]uint32
	for _, pings := range members {
		if len(pings) == 0 {
			continue
		}
		if worst == nil {
			worst = make(map[string]uint32, len(pings))
			for region := range pings {
				worst[region] = 0
			}
		}
		for region := range worst {
			ping, measured := pings[region]
			if !measured {
				ping = math.MaxUint32
			}
			worst[region] = max(worst[region], ping)
		}
	}
	return worst
}
