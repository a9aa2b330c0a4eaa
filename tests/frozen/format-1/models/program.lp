max: 5 x + 4 y;
c1: 6 x + 4 y <= 24;
x + 2 y <= 6;
int x, y;
