import 'glowfield/element';
