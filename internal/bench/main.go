// Bench drives the built binary and a bare discordgo session through the fake
// Discord, and prints the tables of docs/performance.md. Run it from the project's root.
package main

import (
	"database/sql"
	"flag"
	"fmt"
	"log"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"

	_ "github.com/jackc/pgx/v5/stdlib" // the "pgx" driver
)

const (
	rounds   = 7
	inFlight = 64
	png      = "\x89PNG"
)

func main() {
	postgres := flag.String("postgres", "", "the URL of a PostgreSQL database in which to make two schemas (default: SQLite)")
	flag.Parse()

	dir := must(os.MkdirTemp("", "wingit-bench"))
	defer os.RemoveAll(dir)
	binary, yardstick := build(dir, "wingit", "."), build(dir, "baseline", "./bot/baseline")
	var bots []*target
	for _, name := range []string{"wingit_bench_small", "wingit_bench_large"} {
		database, drop := emptyDatabase(*postgres, name)
		defer drop()
		bot := start(binary, "DATABASE_URL="+database)
		defer bot.stop()
		bots = append(bots, bot)
	}
	small, large := bots[0], bots[1]
	roll, check := large.workload("/roll dice:3d6+2", png), large.workload("/check ability:13 level:7", png)
	showLog := large.workload("/log show", `10\\.`)
	fill := func(bot *target, count int) {
		bot.drive(roll, count/2, inFlight)
		bot.drive(check, count/2, inFlight)
	}

	fmt.Println("| Rolls made | Resident memory |\n| --- | --- |")
	for made := 200_000; made <= 1_000_000; made += 200_000 {
		fill(large, 200_000)
		fmt.Printf("| %d | %.1f MB |\n", made, large.residentMB())
	}

	fmt.Println("\n| Median, alone | 1,000,000 stored | 100,000 stored | Ratio |\n| --- | --- | --- | --- |")
	fill(small, 100_000)
	for _, load := range []workload{showLog, roll} {
		fmt.Printf("| `%s` | %s |\n", load.line, compareAlone(large, load, small, load))
	}

	fmt.Println("\n| Command | Rolls a second | Baseline | Ratio | Median, alone | Baseline | Ratio |\n| --- | --- | --- | --- | --- | --- | --- |")
	for _, load := range []workload{roll, check} {
		baseline, fixed := start(yardstick), load
		fixed.want = "Rolled 13"
		ours, theirs := inTurns(
			func() float64 { rate, _ := small.drive(load, 10_000, inFlight); return rate },
			func() float64 { rate, _ := baseline.drive(fixed, 10_000, inFlight); return rate })
		fmt.Printf("| `%s` | %.0f | %.0f | %.2f | %s |\n", load.line, ours, theirs, ours/theirs, compareAlone(small, load, baseline, fixed))
		baseline.stop()
	}
}

// inTurns gives the median of each measure. They alternate, so that both meet the same noise.
func inTurns(first, second func() float64) (float64, float64) {
	var firsts, seconds []float64
	for range rounds {
		firsts, seconds = append(firsts, first()), append(seconds, second())
	}
	return middle(firsts), middle(seconds)
}

func compareAlone(a *target, aLoad workload, b *target, bLoad workload) string {
	alone := func(t *target, load workload) func() float64 {
		return func() float64 { _, median := t.drive(load, 1000, 1); return median.Seconds() * 1000 }
	}
	first, second := inTurns(alone(a, aLoad), alone(b, bLoad))
	return fmt.Sprintf("%.2f ms | %.2f ms | %.2f", first, second, first/second)
}

func emptyDatabase(postgres, name string) (address string, drop func()) {
	if postgres == "" {
		return name + ".db", func() {}
	}
	db, location := must(sql.Open("pgx", postgres)), must(url.Parse(postgres))
	must(db.Exec("CREATE SCHEMA " + name))
	query := location.Query()
	query.Set("search_path", name)
	location.RawQuery = query.Encode()
	return location.String(), func() { must(db.Exec("DROP SCHEMA " + name + " CASCADE")) }
}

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
