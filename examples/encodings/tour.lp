% The tours of any problem that `knighttour graph --format asp` writes, as move/4 or on a graph hc/2.
% There is an answer set for each tour in each direction that meets the problem.
%
%   knighttour graph 8 --format asp | clingo - tour.lp -Wnone | knighttour verify 8 --tour -

% The vertices. A square is a pair, and the layers of a box lie below one another.
box(1,N,N) :- size(N).
box(1,R,C) :- size(R,C).
box(L,R,C) :- size(L,R,C).
vertex((X,Y)) :- box(L,R,C), X = 1..L*R, Y = 1..C, not forbidden(X,Y).
vertex(V) :- node(V), not forbidden(V).

% The leaps, as layers, rows and columns.
piece(A,B) :- leaper(A,B).
piece(1,2) :- not leaper(_,_).
signed(S*A,T*B; T*B,S*A) :- piece(A,B), S = (-1;1), T = (-1;1).
leap(0,A,B; A,0,B; A,B,0) :- signed(A,B).

% Where a leap lands, after J joins of the columns. Clingo divides towards zero, hence the offset M.
joins_columns :- surface(cylinder;torus;moebius;klein).
joins_rows :- surface(torus;klein).
mirrors :- surface(moebius;klein).
lands((X,Y),(X-1)/R+U,(X-1)\R+D,(Y-1+A+M*C)\C,(Y-1+A+M*C)/C-M) :- vertex((X,Y)), box(_,R,C), leap(U,D,A), M = |A|.
flat(V,Z,X,Y) :- lands(V,Z,X,Y,0).
flat(V,Z,X,Y) :- lands(V,Z,X,Y,_), joins_columns, not mirrors.
flat(V,Z,X,Y) :- lands(V,Z,X,Y,J), mirrors, J\2 = 0.
flat(V,Z,R-1-X,Y) :- lands(V,Z,X,Y,J), mirrors, J\2 != 0, box(_,R,_).
link(V,(Z*R+X+1,Y+1)) :- flat(V,Z,X,Y), box(_,R,_), 0 <= X, X < R.
link(V,((X\R+R)\R+1,Y+1)) :- flat(V,0,X,Y), box(_,R,_), joins_rows.
link((A,B),(C,D)) :- extramove(A,B,C,D).
link(U,V) :- arc(U,V).
link(U,V; V,U) :- edge(U,V).

% The facts about squares, as facts about vertices.
barred((A,B),(C,D)) :- forbiddenmove(A,B,C,D).
barred(U,V) :- forbiddenmove(U,V).
given((A,B),(C,D)) :- givenmove(A,B,C,D).
given(U,V) :- givenmove(U,V).
joined((A,B),(C,D)) :- givenedge(A,B,C,D).
joined(U,V) :- givenedge(U,V).
first((X,Y)) :- start(X,Y).
first(V) :- start(V).
last((X,Y)) :- end(X,Y).
last(V) :- end(V).
due((X,Y),K) :- clue(X,Y,K).
due(V,K) :- clue(V,K).
due(V,1) :- first(V), clued.
clued :- clue(_,_,_).
clued :- clue(_,_).

% A path from a head to a tail through all vertices; in a closed tour, a move joins those two.
{ in(U,V) } :- link(U,V), U != V, vertex(U), vertex(V), not barred(U,V).
1 { head(V) : vertex(V) } 1 :- open.
1 { tail(V) : vertex(V) } 1 :- open.
:- vertex(V), not 1 { in(U,V) : link(U,V); head(V) } 1.
:- vertex(U), not 1 { in(U,V) : link(U,V); tail(U) } 1.
reached(V) :- head(V).
reached(V) :- not open, V = #min { W : vertex(W) }.
reached(V) :- reached(U), in(U,V).
:- vertex(V), not reached(V).
count(N) :- N = #count { V : vertex(V) }.
:- not open, count(N), N < 3.

:- given(U,V), not in(U,V).
:- joined(U,V), not in(U,V), not in(V,U).
:- first(V), not vertex(V).
:- first(V), open, not head(V).
:- last(V), not tail(V).

% Clues.
step(V,1) :- head(V), clued.
step(V,K) :- due(V,K), vertex(V), count(N), 1 <= K, K <= N, not open.
step(V,K\N+1) :- step(U,K), in(U,V), count(N).
:- due(V,K), not step(V,K).
:- vertex(V), 2 { step(V,K) }.

% A symmetry.
image((X,Y),(R+1-X,C+1-Y)) :- symmetry(half), vertex((X,Y)), box(_,R,C).
image((X,Y),(Y,R+1-X)) :- symmetry(quarter), vertex((X,Y)), box(_,R,_).
image((X,Y),(X,C+1-Y)) :- symmetry(left_right), vertex((X,Y)), box(_,_,C).
image((X,Y),(R+1-X,Y)) :- symmetry(top_bottom), vertex((X,Y)), box(_,R,_).
image((X,Y),(Y,X)) :- symmetry(diagonal), vertex((X,Y)).
image((X,Y),(C+1-Y,R+1-X)) :- symmetry(antidiagonal), vertex((X,Y)), box(_,R,C).
:- image(_,V), not vertex(V).
:- in(U,V), image(U,A), image(V,B), not in(A,B), not in(B,A).

#show.
#show move(A,B,C,D) : in((A,B),(C,D)), box(_,_,_).
#show hc(U,V) : in(U,V), node(U).
