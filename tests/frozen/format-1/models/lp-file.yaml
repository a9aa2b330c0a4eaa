kind: lp
file: program.lp
relax: true
