package dice

import "math"

// Fairness is Pearson's chi-squared test of how often each face of a die came
// up. The result p is the chance that fair dice would be at least this uneven.
// With fewer than five throws for each face the test is not to be trusted, and
// ok is false.
func Fairness(counts []int) (statistic, p float64, ok bool) {
	throws := 0
	for _, n := range counts {
		throws += n
	}
	if len(counts) < 2 || throws < 5*len(counts) {
		return 0, 0, false
	}
	expected := float64(throws) / float64(len(counts))
	for _, n := range counts {
		statistic += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	return statistic, chiSquaredTail(statistic, len(counts)-1), true
}

// chiSquaredTail is the chance of a statistic at least this large. It uses the
// finite series that whole degrees of freedom allow.
func chiSquaredTail(statistic float64, freedom int) float64 {
	if statistic == 0 {
		return 1
	}
	x, tail, shape := statistic/2, 0.0, 0.0
	if freedom%2 == 1 {
		tail, shape = math.Erfc(math.Sqrt(x)), 0.5
	}
	for ; shape < float64(freedom)/2; shape++ {
		logGamma, _ := math.Lgamma(shape + 1)
		tail += math.Exp(shape*math.Log(x) - x - logGamma)
	}
	return min(tail, 1)
}
