%%
%class Words
%unicode
%int
%%
[:letter:]+ { return 1; }
[0-9]+("."[0-9]+)? { return 2; }
"/*" ~"*/" { }
[^] { return 0; }
