// Bench drives the built binary and a bare discordgo session through the fake
// Discord, and prints the tables of docs/performance.md. Run it from the project's root.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	rounds   = 7
	inFlight = 64
	png      = "\x89PNG"
)

var rolls = []string{"/roll dice:3d6+2", "/check ability:13 level:7"}

func main() {
	database := flag.String("database", "", "an empty PostgreSQL database to fill (default: a new SQLite file)")
	servers := flag.Int("servers", 100, "servers that the rolls come from, with five players each")
	quick := flag.Bool("quick", false, "leave out the million stored rolls")
	flag.Parse()

	dir := must(os.MkdirTemp("", "wingit-bench"))
	defer os.RemoveAll(dir)
	binary, yardstick := build(dir, "wingit", "."), build(dir, "baseline", "./bot/baseline")
	bot := start(binary, "DATABASE_URL="+*database)
	defer bot.stop()
	var loads []workload
	for _, line := range rolls {
		loads = append(loads, bot.workload(line, png, *servers))
	}
	stored := 0
	fillTo := func(total int) {
		for _, load := range loads {
			bot.drive(load, (total-stored)/len(loads), inFlight)
		}
		stored = total
	}
	showLog := bot.workload("/log show", `10\\.`, *servers)
	alone := func() (roll, show time.Duration) {
		var rollTimes, showTimes []time.Duration
		for range rounds {
			_, roll = bot.drive(loads[0], 500, 1)
			_, show = bot.drive(showLog, 500, 1)
			rollTimes, showTimes, stored = append(rollTimes, roll), append(showTimes, show), stored+500
		}
		return middle(rollTimes), middle(showTimes)
	}

	fmt.Println("| Rolls made | Resident memory |\n| --- | --- |")
	var rollBefore, showBefore time.Duration
	milestones := []int{100_000, 200_000, 400_000, 1_000_000}
	if *quick {
		milestones = milestones[:2]
	}
	for _, total := range milestones {
		fillTo(total)
		fmt.Printf("| %d | %.1f MB |\n", total, bot.residentMB())
		if total == milestones[0] {
			rollBefore, showBefore = alone()
		}
	}
	rollAfter, showAfter := alone()
	fmt.Printf("\n| Median, alone | %d stored | %d stored | Ratio |\n| --- | --- | --- | --- |\n", milestones[0], milestones[len(milestones)-1])
	fmt.Printf("| `%s` | %s | %s | %.2f |\n", rolls[0], ms(rollBefore), ms(rollAfter), rollAfter.Seconds()/rollBefore.Seconds())
	fmt.Printf("| `/log show` | %s | %s | %.2f |\n", ms(showBefore), ms(showAfter), showAfter.Seconds()/showBefore.Seconds())

	fmt.Println("\n| Command | Rolls a second | Baseline | Ratio | Median, alone | Baseline | Ratio |\n| --- | --- | --- | --- | --- | --- | --- |")
	for i, load := range loads {
		compare(rolls[i], load, bot, yardstick)
	}
}

// compare takes turns, so that both programs meet the same noise.
func compare(name string, load workload, bot *target, yardstick string) {
	baseline := start(yardstick)
	defer baseline.stop()
	fixed := load
	fixed.want = "Rolled 13"
	baseline.drive(fixed, 5000, inFlight)
	var rates [2][]float64
	var times [2][]time.Duration
	for range rounds {
		for i, t := range []*target{bot, baseline} {
			load := []workload{load, fixed}[i]
			rate, _ := t.drive(load, 10_000, inFlight)
			_, alone := t.drive(load, 1000, 1)
			rates[i], times[i] = append(rates[i], rate), append(times[i], alone)
		}
	}
	rate, baseRate, alone, baseAlone := middle(rates[0]), middle(rates[1]), middle(times[0]), middle(times[1])
	fmt.Printf("| `%s` | %.0f | %.0f | %.2f | %s | %s | %.2f |\n", name, rate, baseRate, rate/baseRate, ms(alone), ms(baseAlone), alone.Seconds()/baseAlone.Seconds())
}

func ms(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

func build(dir, name, source string) string {
	binary := filepath.Join(dir, name)
	command := exec.Command("go", "build", "-o", binary, source)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(command.Run())
	return binary
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[Value any](value Value, err error) Value {
	check(err)
	return value
}
