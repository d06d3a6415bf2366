# Stands in for a week at the bench: fills in the worksheet with made-up yields, and spoils one flask.
BEGIN {
	FS = OFS = ","
	split("DMF 0.9 dioxane 0.7 toluene 0.5 ethanol 0.25 K2CO3 0.8 Cs2CO3 1 KOAc 0.55 NEt3 0.3", words, " ")
	for (i = 1; i in words; i += 2)
		effect[words[i]] = words[i + 1]
	split("XPhos 110 SPhos 90 PPh3 70", words, " ")
	for (i = 1; i in words; i += 2)
		best_temperature[words[i]] = words[i + 1]
}

NR == 1 {
	for (i = 1; i <= NF; i++)
		at[$i] = i
}

NR == 7 {
	$at["trial_status"] = "failed"
}

NR > 1 && NR != 7 {
	offset = ($at["temperature"] - best_temperature[$at["ligand"]]) / 50
	$at["yield"] = sprintf("%.1f", 100 * effect[$at["solvent"]] * effect[$at["base"]] * exp(-offset ^ 2))
}

{
	print
}
