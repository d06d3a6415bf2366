# Adds what the rule may know of each candidate: its doubt, noise and predicted cost, each over the candidates' mean.
# The point itself is no input of the rule, which would otherwise learn to go back to where a trial has paid.
function share(name) {
	return sum[name] > 0 ? value[row, name] / (sum[name] / count) : 1
}

{
	point[++count] = cell("x") "," cell("y")
	for (name in at) {
		value[count, name] = cell(name)
		sum[name] += cell(name)
	}
}

END {
	print "x,y,doubt,noise,price"
	for (row = 1; row <= count; row++)
		print point[row], share("height_sd"), share("height_noise"), share("cost_pred")
}
