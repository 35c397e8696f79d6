node(a).
node(b).
node(c).
node("New York").
edge(a,b).
edge(a,c).
edge(b,c).
edge(c,"New York").
