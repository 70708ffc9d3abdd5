import { ShapeList } from '../../shapes/shape-list.ts';
import { MOTIONS } from '../common/motions.ts';
import { BasicSourceBuilder } from './basic-source-builder.ts';

/** Computes the sources of any layer: it supports every shape and every motion. */
export class SourceBufferBuilder extends BasicSourceBuilder {
  constructor(shapes = new ShapeList()) {
    super(shapes, MOTIONS);
  }
}
